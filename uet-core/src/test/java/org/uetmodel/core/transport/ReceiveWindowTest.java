package org.uetmodel.core.transport;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReceiveWindowTest {
    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, Integer.MAX_VALUE, -1, 0, ReceiveWindow.RANGE + 1})
    void aClearPsnOutsideTheWindowSkipsNothing(int fromCackPsn) {
        ReceiveWindow window = new ReceiveWindow(1000);
        window.skipTo(window.cackPsn() + fromCackPsn);
        assertEquals(1000, window.expectedPsn());
        window.skipTo(1004);
        assertEquals(1005, window.expectedPsn());
    }
}
