"""The pages that explore and correct the collection."""

from flask import Blueprint

routes = Blueprint("collection", __name__)
