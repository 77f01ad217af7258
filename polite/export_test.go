package polite

var NewWithClock = newClient

func (c *Client) Settle() { c.cache.CleanUp() }
