"""Invents résumés in many layouts, and fits the résumé taggers to them."""
