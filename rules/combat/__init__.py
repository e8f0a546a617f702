"""Fights: who acts first, who hits, how badly, and who gets up afterwards."""
