package tools

import (
	"context"
)

// Budget is the most that the text of one reply may take. Each record is one line.
type Budget struct{ Bytes, Lines int }

type (
	budgetKey struct{}
	// fitJSONKey is true when the result's JSON has to fit the budget too, and not only its text.
	fitJSONKey struct{}
)

// WithBudget makes tools page their lists to fit. Without one they return all
// that was asked for.
func WithBudget(ctx context.Context, budget Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, budget)
}

// fit returns how many of a result's records the context's budget has room for, and
// whether they fit: it is never fewer than one, so that paging always advances.
// keeping returns the result with that many records.
func fit[R any](ctx context.Context, records int, keeping func(count int) R) (count int, fits bool, _ error) {
	budget, limited := ctx.Value(budgetKey{}).(Budget)
	if !limited {
		return records, true, nil
	}
	// The binary search begins with all records, because they usually fit.
	least, most := min(records, 1), min(records, max(budget.Lines, 1))
	count = least
	for try := most; least <= most; try = (least + most) / 2 {
		size, err := shownSize(ctx, keeping(try))
		if err != nil {
			return 0, false, err
		}
		if size <= budget.Bytes {
			count, fits, least = try, true, try+1
		} else {
			most = try - 1
		}
	}
	return count, fits, nil
}

// shownSize is the size of the largest copy of a result that a model may be shown.
func shownSize(ctx context.Context, result any) (int, error) {
	text, err := resultText(result)
	if err != nil || ctx.Value(fitJSONKey{}) != true {
		return len(text), err
	}
	encoded, err := encodeOK(result)
	return max(len(text), len(encoded)), err
}
