package journal

// Flush writes all events so far, and returns once the bytes that were replaced in earlier ones are gone.
func (j *Journal) Flush() error { return j.flush(true) }

// flush writes the pending events. With live false, it also gives up this process's ownership of the session.
func (j *Journal) flush(live bool) error {
	if j.writer == nil {
		return nil
	}
	if err := j.writePending(live); err != nil {
		return err
	}
	return j.purge(live)
}

// purge removes replaced bytes from the database's files. That takes a second in a large history, so commits go on
// meanwhile. The events are stored, so a failure counts only when there is no later write to try again.
func (j *Journal) purge(live bool) error {
	j.purging.Lock()
	defer j.purging.Unlock()
	j.writing.Lock()
	needed := j.writer.mustPurge
	j.writer.mustPurge = false
	j.writing.Unlock()
	if !needed {
		return nil
	}
	err := j.writer.store.Purge()
	if err == nil || !live {
		return err
	}
	j.writing.Lock()
	defer j.writing.Unlock()
	j.writer.mustPurge = true
	return nil
}

func (j *Journal) writePending(live bool) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	if j.writer.done {
		return nil
	}
	j.mu.Lock()
	pending := j.drain()
	j.mu.Unlock()
	j.writer.enqueue(pending)
	err := j.writer.write(live)

	j.mu.Lock()
	defer j.mu.Unlock()
	j.reduced = j.reduced || j.writer.summary.row.Reduced != ""
	return err
}
