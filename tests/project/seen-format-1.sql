PRAGMA application_id = 1297306446;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE records (
    scope TEXT, key TEXT, digest TEXT, record TEXT, noted REAL, PRIMARY KEY (scope, key, digest)
) WITHOUT ROWID;
INSERT INTO "records" VALUES('18c2f654b4f2a78163bf','2e455e29cb569c8bfdd1','0e3cba9e81bd9b185252','{"name": "Oak shelf", "price": {"$decimal": "89.00"}, "url": "https://shop.example/Oak?utm_source=89.00"}',1.79821163790410423278e+09);
INSERT INTO "records" VALUES('18c2f654b4f2a78163bf','b14c2da3ca3f614a741e','04b0b68a98dccf760272','{"name": "Ash bench", "price": {"$decimal": "75.00"}, "url": "https://shop.example/Ash?utm_source=75.00"}',1.79821163790410423278e+09);
INSERT INTO "records" VALUES('18c2f654b4f2a78163bf','bbe3a1ce988856cdc673','dbaee40146b4e13bd468','{"name": "Pine stool", "price": {"$decimal": "24.50"}, "url": "https://shop.example/Pine?utm_source=24.50"}',1.79821163790410423278e+09);
INSERT INTO "records" VALUES('18c2f654b4f2a78163bf','c8eda45a8b45fbe3d099','77b6c58b79fcb866d0e4','{"name": "Elm desk", "price": {"$decimal": "210.00"}, "url": "https://shop.example/Elm?utm_source=210.00"}',1.79821163790410423278e+09);
COMMIT;
