// Package recordtest lets a test cover every field of a record, including one that is added later.
package recordtest

import (
	"reflect"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// Variants returns, by the name of each field, a record from base with only that field changed.
func Variants(base func() record.Record) map[string]record.Record {
	variants := map[string]record.Record{}
	for _, path := range paths(reflect.TypeFor[record.Record]()) {
		variant := base()
		change(reflect.ValueOf(&variant), strings.Split(path, "."))
		variants[path] = variant
	}
	return variants
}

// paths names every field, with those of nested structs as "ReplyTo.Body".
func paths(kind reflect.Type) (found []string) {
	for field := range kind.Fields() {
		if field.Tag.Get("json") == "-" {
			continue
		}
		inner := field.Type
		if inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice {
			inner = inner.Elem()
		}
		if inner.Kind() != reflect.Struct {
			found = append(found, field.Name)
			continue
		}
		for _, path := range paths(inner) {
			found = append(found, field.Name+"."+path)
		}
	}
	return found
}

// change gives the field at a path another value.
func change(value reflect.Value, path []string) {
	switch value.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
		change(value.Elem(), path)
	case reflect.Slice:
		if value.Len() == 0 {
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		}
		change(value.Index(0), path)
	case reflect.Struct:
		change(value.FieldByName(path[0]), path[1:])
	case reflect.String:
		value.SetString("changed")
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Float64:
		value.SetFloat(value.Float() + 1.5)
	default:
		value.SetInt(value.Int() + 60)
	}
}
