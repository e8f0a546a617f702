"""Step two: the Book is checked against its engine, giving findings."""
