PRAGMA application_id = 1297306446;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE history (
            time DATETIME, status TEXT, key TEXT, record TEXT, changes TEXT,
            site TEXT, start_page TEXT, attributes TEXT
        );
INSERT INTO "history" VALUES('2027-01-02 18:21:49.921','new','https://shop.example/Oak','{"name": "Oak shelf", "price": 89.0, "url": "https://shop.example/Oak?utm_source=89.00"}',NULL,'shop.example','https://shop.example/all','name, price, url');
INSERT INTO "history" VALUES('2027-01-02 18:21:49.921','new','https://shop.example/Ash','{"name": "Ash bench", "price": 75.0, "url": "https://shop.example/Ash?utm_source=75.00"}',NULL,'shop.example','https://shop.example/all','name, price, url');
INSERT INTO "history" VALUES('2027-01-02 18:21:49.921','new','https://shop.example/Pine','{"name": "Pine stool", "price": 24.5, "url": "https://shop.example/Pine?utm_source=24.50"}',NULL,'shop.example','https://shop.example/all','name, price, url');
INSERT INTO "history" VALUES('2027-01-02 18:21:49.921','new','https://shop.example/Elm','{"name": "Elm desk", "price": 230.0, "url": "https://shop.example/Elm?utm_source=230.00"}',NULL,'shop.example','https://shop.example/all','name, price, url');
INSERT INTO "history" VALUES('2027-01-02 18:21:50.414','changed','https://shop.example/Elm','{"name": "Elm desk", "price": 210.0, "url": "https://shop.example/Elm?utm_source=210.00"}','{"price": {"old": 230.0, "new": 210.0}}','shop.example','https://shop.example/all','name, price, url');
CREATE TABLE records (
            scope TEXT, key TEXT, digest TEXT, record TEXT, noted REAL, site TEXT, label TEXT, PRIMARY KEY (scope, key, digest)
        ) WITHOUT ROWID;
INSERT INTO "records" VALUES('18c2f654b4f2a78163bf','2e455e29cb569c8bfdd1','0e3cba9e81bd9b185252','{"name": "Oak shelf", "price": {"$decimal": "89.00"}, "url": "https://shop.example/Oak?utm_source=89.00"}',1.79891410992104339595e+09,'cfd2bb17f12cccda9130','https://shop.example/Oak');
INSERT INTO "records" VALUES('18c2f654b4f2a78163bf','b14c2da3ca3f614a741e','04b0b68a98dccf760272','{"name": "Ash bench", "price": {"$decimal": "75.00"}, "url": "https://shop.example/Ash?utm_source=75.00"}',1.79891410992104339595e+09,'cfd2bb17f12cccda9130','https://shop.example/Ash');
INSERT INTO "records" VALUES('18c2f654b4f2a78163bf','bbe3a1ce988856cdc673','dbaee40146b4e13bd468','{"name": "Pine stool", "price": {"$decimal": "24.50"}, "url": "https://shop.example/Pine?utm_source=24.50"}',1.79891410992104339595e+09,'cfd2bb17f12cccda9130','https://shop.example/Pine');
INSERT INTO "records" VALUES('18c2f654b4f2a78163bf','c8eda45a8b45fbe3d099','77b6c58b79fcb866d0e4','{"name": "Elm desk", "price": {"$decimal": "210.00"}, "url": "https://shop.example/Elm?utm_source=210.00"}',1.79891411041495490074e+09,'cfd2bb17f12cccda9130','https://shop.example/Elm');
CREATE INDEX records_by_site ON records (site, scope);
CREATE INDEX history_by_key ON history (key, time);
COMMIT;
