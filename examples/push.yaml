# Monitors the posts that you send to http://127.0.0.1:8481/posts. See docs/live.md#your-own-feed.
sources:
  push:
    token: {env: PUSH_TOKEN}
    reach: whole
topics:
  storm: storm* OR flood*
