"""Plain HTTP routes: the API for programs, and what the page cannot do through Gradio without temporary files."""
