// Package nullable handles the fields of a record that are null where a source does not know them.
package nullable

// Value is what pointer points at, or the zero value.
func Value[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// UnlessZero points at value, or is null for the zero value.
func UnlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
