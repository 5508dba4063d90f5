package config

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/caarlos0/env/v11"
)

// nameVariables rewords the library's errors, which name Go fields, to name
// variables. For this to work, no two fields in Config may share a name.
func nameVariables(err error) error {
	all, ok := errors.AsType[env.AggregateError](err)
	if !ok {
		return err
	}
	named := make([]error, len(all.Errors))
	for i, cause := range all.Errors {
		named[i] = cause
		if parse, ok := errors.AsType[env.ParseError](cause); ok {
			named[i] = fmt.Errorf("%s%s: %w", Prefix, variableOf(reflect.TypeFor[Config](), parse.Name), describeParseError(parse.Err))
		}
	}
	return errors.Join(named...)
}

func describeParseError(err error) error {
	bad, ok := errors.AsType[*strconv.NumError](err)
	switch {
	case !ok:
		return err
	case bad.Func == "ParseBool":
		return fmt.Errorf("%q is neither true nor false", bad.Num)
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%s is too large", bad.Num)
	}
	return fmt.Errorf("%q is not a whole number in digits", bad.Num)
}

func variableOf(group reflect.Type, fieldName string) string {
	for field := range group.Fields() {
		variable, tagged := field.Tag.Lookup("env")
		if tagged && field.Name == fieldName {
			return variable
		}
		if !tagged && field.Type.Kind() == reflect.Struct {
			if variable := variableOf(field.Type, fieldName); variable != "" {
				return variable
			}
		}
	}
	return ""
}

func between[N ~int | ~int64](variable string, value, least, most N) error {
	if value < least || value > most {
		return fmt.Errorf("%s%s: %d is not between %d and %d", Prefix, variable, value, least, most)
	}
	return nil
}
