"""A person's facts from all of their documents, joined: their jobs, and how long they have used a skill."""
