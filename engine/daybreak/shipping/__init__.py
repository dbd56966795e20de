"""Rules on their way into a game: the build, and a test build that runs under Node."""
