"""All metadata is in setup.cfg. Without this file scrapyd-deploy would write its own, with no ready specs."""

from setuptools import setup

setup()
