package match

// keepOrder notes a message's place among those of its second, where the order of
// the lines would give another. placed has the batch's messages in the chat's order.
func (b *batchState) keepOrder(placed []placement) {
	var next placement
	// nextAt is the position in the file at which next is shown.
	nextAt := unpaired
	for i := len(placed) - 1; i >= 0; i-- {
		this, at := placed[i], placed[i].position
		if r := b.known[at].Record; nextAt != unpaired && r.TS == b.known[next.position].TS && at > nextAt && (this.arrived || next.arrived) {
			// It has moved, so those before it must follow.
			at, this.arrived = nextAt, true
			if before := b.known[next.position].ID(); this.added && r.Rev == 0 {
				r.Before = before // Its line is not written yet.
			} else {
				revised := *r
				revised.Before, revised.Rev = before, r.Rev+1
				b.replace(this.position, revised)
			}
		}
		next, nextAt = this, at
	}
}

// placement is where an offered record went.
type placement struct {
	position int
	// arrived marks a message that is new in its second: it was added, or its time was corrected.
	added, arrived bool
}
