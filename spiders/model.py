from model_scraper.crawl.spider import BaseModelSpider


class ModelSpider(BaseModelSpider):
    """scrapy crawl model -a spec=eshop.json -a url=https://shop.example/laptops -O out.csv"""

    name = "model"
