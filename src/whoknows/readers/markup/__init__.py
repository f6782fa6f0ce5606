"""Parses XML, HTML, YAML and zip containers within the limits, for the formats that are built on them."""
