"""From a document to the people in it, each with their statements, facts and passages."""
