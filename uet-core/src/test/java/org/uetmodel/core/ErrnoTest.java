package org.uetmodel.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ErrnoTest {
    @Test
    void messageLeadsWithTheErrno() {
        ControlException refused = Errno.EBUSY.because("the queue has endpoints");
        assertEquals(Errno.EBUSY, refused.errno());
        assertEquals("EBUSY: the queue has endpoints", refused.getMessage());
    }
}
