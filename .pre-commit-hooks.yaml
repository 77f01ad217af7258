- id: mayfetch-lint
  name: mayfetch lint
  description: Finds mistakes in robots.txt files.
  entry: mayfetch lint
  language: golang
  files: (^|/)robots\.txt$
- id: mayfetch-test
  name: mayfetch test
  description: Holds robots.txt to the tests in mayfetch.yaml.
  entry: mayfetch test
  language: golang
  files: (^|/)(robots\.txt|mayfetch\.yaml)$
  pass_filenames: false
