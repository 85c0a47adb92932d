"""Pictures, sound and video: checking, converting, storing and serving them."""
