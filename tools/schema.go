package tools

import (
	"encoding/json"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
)

// parameter is one argument of a tool.
type parameter struct {
	name     string
	schema   *jsonschema.Schema
	required bool
}

// takes builds a tool's schema. Unknown arguments are refused, so that a
// misspelt guard such as idempotencyKey is never silently ignored.
func takes(parameters ...parameter) *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, p := range parameters {
		schema.Properties[p.name] = p.schema
		schema.PropertyOrder = append(schema.PropertyOrder, p.name)
		if p.required {
			schema.Required = append(schema.Required, p.name)
		}
	}
	return schema
}

func text(name string, maxLength int, description string) parameter {
	return parameter{name: name, schema: &jsonschema.Schema{Type: "string", Description: description, MaxLength: &maxLength}}
}

func integer(name string, least, most float64, description string) parameter {
	return parameter{name: name, schema: &jsonschema.Schema{Type: "integer", Description: description, Minimum: &least, Maximum: &most}}
}

func flag(name, description string) parameter {
	return parameter{name: name, schema: &jsonschema.Schema{Type: "boolean", Description: description, Default: json.RawMessage("false")}}
}

func (p parameter) needed() parameter {
	p.required = true
	if p.schema.Type == "string" {
		p.schema.MinLength = new(1)
	}
	return p
}

func (p parameter) neededOrEmpty() parameter {
	p.required = true
	return p
}

func (p parameter) byDefault(value int) parameter {
	p.schema.Default = fmt.Append(nil, value)
	return p
}
