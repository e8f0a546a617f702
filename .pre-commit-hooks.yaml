# A change to any one file can make any page stale, so both hooks read the whole book.
- id: rulebook-check
  name: Check the rulebook against its rules
  entry: rulebook check
  language: python
  pass_filenames: false
  always_run: true
- id: rulebook-fix
  name: Rewrite the rulebook's stale claims
  entry: rulebook fix
  language: python
  pass_filenames: false
  always_run: true
