"""A Django project of one app."""
