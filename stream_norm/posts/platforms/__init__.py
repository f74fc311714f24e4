"""One reader a platform. Each `read` returns None for a record that is not its platform's."""
