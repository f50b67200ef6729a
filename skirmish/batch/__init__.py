"""Many fights: played in chunks, here or elsewhere, and added up as whole numbers. Internal."""
