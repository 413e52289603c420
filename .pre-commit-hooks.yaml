- id: arbiter
  name: arbiter check
  description: Validate chess games and positions.
  entry: arbiter check --format short
  language: rust
  files: '(?i)\.(pgn|fen|epd)$'
