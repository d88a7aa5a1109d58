"""Pieces of the pages that the rendering tests serve."""

import time

import psutil

from tests.support.processes import wait_for

HELPERS = """
const $ = (selector) => document.querySelector(selector);
const row = (n) => `<li class="item">Lamp ${n}</li>`;
const rows = (from, to) => Array.from({length: to - from}, (_, i) => row(from + i)).join("");
const add = (from, to) => $("#list").insertAdjacentHTML("beforeend", rows(from, to));
const show = (from, to) => { $("#list").innerHTML = rows(from, to); };
const ask = (url) => fetch(url).then((answer) => answer.text());
"""
LIST = '<ul id="list"></ul>'


def lamps(count):
    return [f"Lamp {number}" for number in range(count)]


def rows(count):
    return "".join(f'<li class="item">{lamp}</li>' for lamp in lamps(count))


def static(count, more=""):
    return f'<!DOCTYPE html><title>Lamps</title><h1>Lamps</h1><ul id="list">{rows(count)}</ul>{more}'


def scripted(code, body=LIST, style=""):
    return (
        f"<!DOCTYPE html><title>Lamps</title><style>{style}</style><body><h1>Lamps</h1>{body}"
        f"<script>{HELPERS}{code}</script>"
    )


def slowly(visit):
    """Answers after the seconds in its query."""
    time.sleep(float(visit.query.get("s", 0)))
    return "ok"


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def assert_all_end(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert processes
    wait_for(lambda: not any(map(is_alive, processes)), "the browser's processes to end", 60)
