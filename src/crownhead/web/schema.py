"""Prints the routes as an OpenAPI document, from which `npm run types` generates the pages' types."""

import json

from crownhead.web.app import create_api

if __name__ == "__main__":
    print(json.dumps(create_api().openapi()))
