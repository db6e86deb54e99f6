package queue

import "hash/maphash"

// A Client is who sent a request. The ID is the client's own word, and may be empty.
type Client struct{ Address, ID string }

// A share is the account of one address or client while it has places.
type share struct {
	// crowd marks the share of all at an address whose id is missing or new, so
	// that inventing an id for each request wins nothing.
	crowd          bool
	places, weight int
	// served is when the share last had a turn, in each lane.
	served [lanes]uint64
	turns  int
}

type shares struct {
	addresses map[string]*share
	clients   map[Client]*share
	clock     uint64

	// The ids met so far, in two generations so that the older can be dropped.
	seed          maphash.Seed
	recent, older map[uint64]bool
}

const idsPerGeneration = 1 << 15

func newShares() shares {
	return shares{addresses: map[string]*share{}, clients: map[Client]*share{}, seed: maphash.MakeSeed(), recent: map[uint64]bool{}}
}

func (s *shares) tick() uint64 {
	s.clock++
	return s.clock
}

// recognize returns the client without its id, if this is the id's first request.
func (s *shares) recognize(c Client) Client {
	key := maphash.Comparable(s.seed, c)
	known := s.recent[key] || s.older[key]
	if len(s.recent) == idsPerGeneration {
		s.recent, s.older = map[uint64]bool{}, s.recent
	}
	s.recent[key] = true
	if !known {
		c.ID = ""
	}
	return c
}

// openShare counts a place in a share. A new share starts at the back of the round.
func openShare[Key comparable](all map[Key]*share, key Key, now uint64) *share {
	if all[key] == nil {
		all[key] = &share{served: [lanes]uint64{now, now}}
	}
	all[key].places++
	return all[key]
}

func closeShare[Key comparable](all map[Key]*share, key Key) {
	if all[key].places--; all[key].places == 0 {
		delete(all, key)
	}
}
