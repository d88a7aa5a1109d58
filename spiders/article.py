from model_scraper.crawl.clipping.spider import BaseArticleSpider


class ArticleSpider(BaseArticleSpider):
    """scrapy crawl article -a url=https://news.example/story"""

    name = "article"
