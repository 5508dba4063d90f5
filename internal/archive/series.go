package archive

// Series joins the batches of one long reading of a chat, which may then be cut
// at any full hour of Unix time.
type Series struct {
	// group is looked up once: that lists its folder, to which each batch adds days.
	group Group
	// claimed has the messages near a cut that a batch has accounted for, so that
	// one just before the cut and its like just after stay two.
	claimed map[string]bool
}

func (s *Series) claim(record *Record) {
	const hour = 60 * 60
	if offset := record.TS % hour; s != nil && (offset <= longSkew || offset >= hour-longSkew) {
		if s.claimed == nil {
			s.claimed = map[string]bool{}
		}
		s.claimed[record.ID()] = true
	}
}

func (s *Series) has(record *Record) bool { return s != nil && s.claimed[record.ID()] }
