"""Where documents go, and what happens when they cannot."""

import socket
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit

import pytest
from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import S3FeedStorage

from model_scraper.crawl.clipping import DocumentPipeline
from model_scraper.crawl.clipping.options import ClipOptions
from model_scraper.crawl.clipping.stores import open_store
from model_scraper.crawl.errors import SetupError
from tests.articles.pages import sentences, story
from tests.clipping.samples import clip_settings
from tests.clipping.webdav_server import PASSWORD, USER, WRITTEN_PASSWORD
from tests.support.crawl import crawl


def clip_to(store, site, folder, settings=(), **clipping):
    site.routes["/story"] = story(title="Паром вернулся на реку через сорок лет")
    settings = {**clip_settings(store=store, **clipping), "LOG_LEVEL": "DEBUG", **dict(settings)}
    result = crawl(folder, "article", url=site.url("/story"), settings=settings)
    assert "s3cret" not in result.log + result.stdout + str(result.items) + str(result.stats)
    return result


def test_webdav_folders_are_made_and_a_failed_upload_is_retried(site, dav, tmp_path):
    dav.failures = 2
    store = dav.url.replace("//", f"//{quote(USER)}:{WRITTEN_PASSWORD}@") + "My clips/2024/"
    result = clip_to(store, site, tmp_path)
    (file,) = (dav.folder / "My clips" / "2024").iterdir()
    assert file.name.startswith("паром-вернулся")
    assert sentences(1)[0] in dav.read(f"My clips/2024/{file.name}")
    assert result.column("document") == [f"{dav.url}My clips/2024/{file.name}"]
    assert (result.stat("clip/retries"), result.stat("clip/saved")) == (2, 1)


@pytest.mark.parametrize(
    ("password", "failures", "uploads", "cause"), [(PASSWORD, 9, 3, "503"), ("s3cret-but-wrong", 0, 0, "401")]
)
def test_an_upload_that_keeps_failing_is_kept_locally_and_reported(
    site, dav, tmp_path, password, failures, uploads, cause
):
    dav.failures = failures
    result = clip_to(dav.url, site, tmp_path, user=USER, password=password)
    (kept,) = (tmp_path / "clips-unsent").iterdir()
    assert sentences(1)[0] in kept.read_text(encoding="utf-8")
    assert result.column("document") == [str(kept)]
    assert (dav.uploads, result.stat("clip/failed"), result.stat("clip/kept_locally")) == (uploads, 1, 1)
    assert f"HTTP Error {cause}" in result.log
    assert f"ERROR: Saved it locally instead, as {kept}" in result.log


def put(store, content=b"text", settings=(), **clipping):
    """Straight into the store, which is all that these cases concern."""
    crawler = Crawler(Spider, clip_settings(store=store, **clipping) | dict(settings))
    server = open_store(ClipOptions.read(crawler.settings), crawler)._server
    return server.put("a.html", content, *["text/html"] * store.startswith("http"))


def test_a_large_document_makes_its_webdav_folder_and_meets_a_refusal_as_one(dav):
    put(dav.url + "new/clips", bytes(20_000_000), user=USER, password=PASSWORD)
    assert (dav.folder / "new/clips/a.html").stat().st_size == 20_000_000
    with pytest.raises(HTTPError, match="401"):
        put(dav.url + "new/clips", bytes(20_000_000), user=USER, password="wrong")


def test_an_ftp_stores_user_password_and_folder_are_decoded(site, ftp, tmp_path):
    result = clip_to(
        f"ftp://{quote(USER)}:{WRITTEN_PASSWORD}@{ftp.address}/My%20clips%23/2024", site, tmp_path
    )
    (file,) = (ftp.folder / "My clips#" / "2024").iterdir()
    assert sentences(1)[0] in file.read_text(encoding="utf-8") and result.stat("clip/saved") == 1


def test_a_refused_ftp_login_is_not_tried_again(site, ftp, tmp_path):
    result = clip_to(f"ftp://{ftp.address}/", site, tmp_path, user=USER, password="s3cret-but-wrong")
    assert "the login was refused" in result.log and "model_scraper/clip/retries" not in result.stats


def test_a_silent_ftp_server_is_given_up():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(TimeoutError):
        put(f"ftp://127.0.0.1:{silent.getsockname()[1]}/", settings={"DOWNLOAD_TIMEOUT": 0.2})


class Bucket(S3FeedStorage):
    """Scrapy's S3 storage as far as it reads its URI and settings."""

    def __init__(self, uri, access_key, secret_key, **more):
        self.seen = uri, access_key, secret_key


def test_s3_gets_its_keys_and_folder_as_they_are():
    settings = clip_settings(store="s3://bucket/My%20clips", user="KEY", password="made/up+key")
    crawler = Crawler(Spider, settings | {"FEED_STORAGES": {"s3": Bucket}})
    storage = open_store(ClipOptions.read(crawler.settings), crawler)._storage("a.html")
    assert storage.seen == ("s3://bucket/My clips/a.html", "KEY", "made/up+key")
    assert not crawler.settings["AWS_SECRET_ACCESS_KEY"]


class ShelfStorage:
    """A project's own feed storage. On the host "full" it fails, with the password in its message."""

    def __init__(self, uri, *, feed_options):
        self.uri = uri

    def open(self, spider):
        return Path(urlsplit(self.uri).path).open("wb")

    def store(self, file):
        file.close()
        if urlsplit(self.uri).hostname == "full":
            raise OSError(f"no room at {self.uri}")


@pytest.mark.parametrize("host", ["roomy", "full"])
def test_scrapys_feed_storages_are_stores(site, tmp_path, host):
    settings = {"FEED_STORAGES": {"shelf": "tests.clipping.test_stores.ShelfStorage"}, "RETRY_TIMES": 0}
    result = clip_to(f"shelf://{host}{tmp_path}", site, tmp_path, settings, user="ann", password=PASSWORD)
    (file,) = tmp_path.glob("*.html")
    assert sentences(1)[0] in file.read_text(encoding="utf-8")
    assert ("no room at shelf://full" in result.log) == (host == "full")
    assert PASSWORD not in result.log


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"store": "smb://ann:s3cret@disk.example/"}, "smb:// is not known"),
        ({"store": "https://ann:s3cret/1@disk.example/"}, "%2F"),
        ({"store": "https://ann:1/s3cret@disk.example/"}, "%2F"),
        ({"store": "https://ann:x@y#s3cret@disk.example/"}, "%23"),
        ({"store": "https:/ann:s3cret@disk.example/"}, "scheme://host/folder"),
        ({"store": "ann:s3cret@disk.example/clips"}, "begin it with https://"),
        ({"store": "https://disk.example/", "password": "s3cret"}, "no user"),
        ({"store": __file__}, "cannot be written"),
        ({"store": "out", "images": "some"}, "True or False"),
    ],
)
def test_a_bad_store_is_refused_without_repeating_its_password(values, message):
    with pytest.raises(SetupError, match=message) as refusal:
        DocumentPipeline(Crawler(Spider, clip_settings(**values)))
    assert "s3cret" not in str(refusal.value)
