from django.db import models


class Category(models.Model):
    name = models.CharField(max_length=50)

    class Meta:
        verbose_name_plural = "categories"

    def __str__(self):
        return self.name


class Supplier(models.Model):
    contact = models.CharField(max_length=50)
    city = models.CharField(max_length=50)

    def __str__(self):
        return self.contact


class Product(models.Model):
    name = models.CharField(max_length=100)
    sku = models.CharField("SKU", max_length=20)
    category = models.ForeignKey(Category, models.PROTECT)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    stock = models.IntegerField()
    available = models.BooleanField()
    released = models.DateField(null=True, blank=True)
    weight = models.FloatField()
    description = models.TextField()

    def __str__(self):
        return self.name
