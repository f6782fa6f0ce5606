"""Questions about people taken together: counts, teams, and skills that hang on one person."""
