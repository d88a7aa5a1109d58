from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from tests.acceptance.software.shop.models import Category, Product, Supplier

admin.site.register(Category)
admin.site.register(Supplier, list_display=["contact", "city"])
admin.site.register(
    Product,
    list_display=["name", "sku", "category", "price", "stock", "available", "released"],
    list_filter=["available", "category"],
    search_fields=["name", "sku"],
    date_hierarchy="released",
    ordering=["id"],
    list_per_page=50,
)
urlpatterns = [path("", RedirectView.as_view(url="/admin/")), path("admin/", admin.site.urls)]
