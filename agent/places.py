"""Where a visitor can be, and the features that tips lead to, by URL name."""

PLACES = {
    "voting:home": "home",
    "voting:item": "item",
    "voting:best": "best",
    "voting:worst": "worst",
    "voting:history": "history",
    "taste:game": "game",
    "taste:guess": "game",
    "daily:today": "daily",
    "challenges:mine": "challenge",
    "challenges:new": "challenge",
    "taste:collection": "collection",
    "taste:profile": "taste",
    "search:search": "search",
    "search:related": "related",
    "directory:index": "directory",
    "directory:topic": "directory",
    "party:start": "party",
    "posting:add": "upload",
    "accounts:favourites": "favourites",
    "accounts:preferences": "preferences",
    "account_login": "door",
    "account_signup": "door",
    "moderation:queue": "moderation",
    "reposts:queue": "moderation",
    "directory:queue": "moderation",
}

# Each is a place too, and counts as tried once visited. The value is its URL name and what that
# needs from the page. A feature's position is its bit in the cookie, so add new ones at the end.
FEATURES = {
    "game": ("taste:game", "subject"),
    "collection": ("taste:collection", "subject"),
    "taste": ("taste:profile", ""),
    "search": ("search:search", ""),
    "related": ("search:related", "item"),
    "directory": ("directory:index", ""),
    "upload": ("posting:add", ""),
    "favourites": ("accounts:favourites", ""),
    "preferences": ("accounts:preferences", ""),
    "party": ("party:start", ""),
    "daily": ("daily:today", ""),
    "challenge": ("challenges:mine", ""),
}
