"""Kinds of column that English has verbs for: "earn" asks for a salary, and "cost" for a price."""

import re

_SENSES = {
    "revenue": ("qty", "(total |net |gross )?(revenue|sales?|turnover|takings|sales amount)"),
    "profit": ("qty", "(net |gross )?profit"),
    "spend": ("qty", "spend|spending|expense|expenditure|amount spent|ad spend|total spent"),
    "pay": ("qty", "(annual |base |gross )?(salary|pay|wage|earnings|income)"),
    "price": ("qty", "(unit |list |sale |selling |asking )?price|fare|rent"),
    "units": ("qty", "(units?|quantity|tickets|copies|qty) sold"),
    "weight": ("qty", "(body )?(weight|mass)"),
    "score": ("qty", "(test |exam |final )?(score|points?|goals?|marks?)"),
    "rating": ("qty", "(average |star |customer )?rating|stars"),
    "duration": ("qty", "duration|time taken|running time|runtime"),
    "distance": ("qty", "distance"),
    "age": ("qty", "age"),
    "gift": ("qty", "donation|gift|contribution|gift amount|donation amount"),
    "born": ("date", "(date of birth|birth ?date|dob|birthday)"),
    "hired": ("date", "(hire|hiring|joining|join) date|date (hired|joined)"),
    "product": ("cat", "product|item|product name|dish"),
    "buyer": ("cat", "(customer|client|buyer)( name)?"),
    "seller": ("cat", "(sales )?rep|salesperson|seller|store|branch|shop|region|territory"),
    "home": ("cat", "city|town|country|state|neighbou?rhood"),
    "employer": ("cat", "department|division|office"),
}
SENSES = {sense: (role, re.compile(names)) for sense, (role, names) in _SENSES.items()}
"""For each, the role that its column must have, and the names that it goes by."""
