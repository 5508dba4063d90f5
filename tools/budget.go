package tools

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// Budget is the room that a face has for the records of one reply.
type Budget struct{ Bytes, Lines int }

type budgetKey struct{}

// WithBudget makes tools page their lists to fit. Without one they return all
// that was asked for.
func WithBudget(ctx context.Context, budget Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, budget)
}

func budgetOf(ctx context.Context) (budget Budget, limited bool) {
	budget, limited = ctx.Value(budgetKey{}).(Budget)
	return budget, limited
}

// fitting returns how many leading records fit the context's budget: at least
// one, so that paging always advances.
func fitting[R any](ctx context.Context, records []R) (int, error) {
	budget, limited := budgetOf(ctx)
	if !limited {
		return len(records), nil
	}
	for i, record := range records {
		line, err := printable.JSON(record)
		if err != nil {
			return 0, err
		}
		budget.Bytes -= len(line) + len(",\n")
		if i > 0 && (budget.Bytes < 0 || i >= budget.Lines) {
			return i, nil
		}
	}
	return len(records), nil
}
