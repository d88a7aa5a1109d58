"""The attributes that labels and drills ask for without a spec: each one's type, and its other names."""

# A line is "name type other names". A type that ends in [] is a list.
_TABLE = """
name string title product_name product product_title item_name
title string name headline heading
price price current_price cost sale_price final_price amount price_with_vat price_incl_tax offer_price
price_ex_vat price net_price price_without_vat
old_price price regular_price original_price list_price was_price rrp compare_at_price
currency currency price_currency currency_code
availability string stock_status stock availability_text
in_stock bool available is_available availability stock instock
sold_out bool out_of_stock unavailable is_sold_out
sku string product_code item_number article_number product_id reference code
gtin string ean barcode upc gtin13 ean_code
mpn string part_number manufacturer_part_number model_number
brand string manufacturer make brand_name vendor
seller string sold_by merchant seller_name
image image photo picture main_image image_url thumbnail
images image[] photos gallery pictures image_urls
rating float score stars average_rating avg_rating
review_count int reviews num_reviews number_of_reviews ratings_count
rating_count int votes number_of_ratings review_count num_ratings
breadcrumbs string[] breadcrumb category_path
category string section product_category product_type
description string summary details about product_description
specs map specifications attributes details properties technical_data
colour string color selected_color
sizes string[] available_sizes size_options
material string materials fabric
weight string item_weight net_weight
weight_kg float weight_in_kg
warranty string guarantee
country_of_origin string made_in origin
shipping_cost price delivery_fee shipping postage
member_price price club_price
manual_url url manual_link datasheet_url
author string writer by chef creator
date date published date_published publication_date posted_on
servings int serves portions yield
total_minutes int total_time total_time_minutes minutes
prep_minutes int prep_time preparation_minutes prep_time_minutes
cook_minutes int cook_time cooking_minutes cooking_time
calories int kcal calories_per_serving
cuisine string cuisine_type
ingredients string[] ingredient_list
instructions string[] steps directions method
salary price pay wage
employer string hiring_company
employment_type string job_type contract_type
mileage_km int mileage odometer
bedrooms int beds bedroom_count
isbn string isbn13
venue string
end_date date founded_on expires_on launch_date
director string directed_by
deadline date closing_date valid_until offer_ends_on
founded_year int year_founded
floor_area_m2 float living_area
fuel_type string fuel
landlord string
units_sold int number_sold
battery_life string battery_runtime
energy_class string energy_rating energy_label
loyalty_points int reward_points
video_url url trailer_url
noise_level string
original_title string english_name subtitle short_name scientific_name
contact_name string series_name collection_name
delivery_days int
"""
ALIASES = {line.split()[0]: line.split()[2:] for line in _TABLE.strip().splitlines()}
TYPES = {line.split()[0]: line.split()[1] for line in _TABLE.strip().splitlines()}

# What no product, recipe or article has; and what only a product may have.
OF_OTHER_KINDS = (
    *("salary", "employer", "employment_type", "mileage_km", "bedrooms", "venue", "director", "founded_year"),
    *("floor_area_m2", "landlord", "original_title", "contact_name"),
)
OF_PRODUCTS = (
    *(
        "old_price",
        "sku",
        "gtin",
        "mpn",
        "in_stock",
        "availability",
        "warranty",
        "shipping_cost",
        "units_sold",
    ),
    *(
        "battery_life",
        "energy_class",
        "loyalty_points",
        "manual_url",
        "noise_level",
        "deadline",
        "end_date",
        "country_of_origin",
        "seller",
        "sizes",
    ),
)


def keys_of(name):
    """The attribute as a spec has it."""
    kind = TYPES[name]
    return {"type": kind.removesuffix("[]")} | ({"list": True} if kind.endswith("[]") else {})
