// Package config reads mayfetch.yaml.
package config

import (
	"github.com/mayfetch/mayfetch/internal/lint"
	"github.com/mayfetch/mayfetch/internal/policy"
	"github.com/mayfetch/mayfetch/internal/yamlfile"
)

// Name is the file that is read from the working directory, if it is there.
const Name = "mayfetch.yaml"

// Config is the content of the file. The doc tags go into its JSON Schema.
type Config struct {
	Version  int           `yaml:"version" doc:"The version of this format, which is 1."`
	File     string        `yaml:"file" doc:"The robots.txt that test reads and generate writes, relative to this file. The default is robots.txt."`
	Crawlers []string      `yaml:"crawlers" doc:"Files of further crawlers, relative to this file."`
	Tests    []policy.Test `yaml:"tests" doc:"What mayfetch test requires."`
	Lint     Lint          `yaml:"lint" doc:"Settings of mayfetch lint."`
	Policy   policy.Policy `yaml:"policy" doc:"What mayfetch generate writes."`
}

// Lint is the settings of the linter.
type Lint struct {
	Disable []string `yaml:"disable" doc:"Names of rules to turn off."`
}

// Parse reads the content of a file.
func Parse(data []byte) (Config, error) {
	// A later version may have other keys, and its number is then the better error.
	var c Config
	err := yamlfile.Decode(data, &c)
	if err == nil || c.Version > 1 {
		err = yamlfile.CheckVersion(c.Version, 1)
	}
	if err == nil {
		err = lint.CheckNames(c.Lint.Disable)
	}
	return c, err
}
