package org.uetmodel.emu.capture;

import java.util.Map;
import java.util.OptionalInt;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.wire.LinkType;

/** How captured frames are put on ports, and where a reader leaves its notes. */
public record CaptureSettings(InterfaceValues ports, InterfaceValues vlans, CaptureNotes notes) {
    public static CaptureSettings defaults() {
        return new CaptureSettings(InterfaceValues.NONE, InterfaceValues.NONE, new CaptureNotes());
    }

    CaptureSettings onPort(int port) {
        return new CaptureSettings(new InterfaceValues(OptionalInt.of(port), Map.of()), vlans, notes);
    }

    int arrival(int id, String name, LinkType linkType, int defaultPort) {
        return Arrival.of(ports.of(id, name, defaultPort), linkType, vlans.of(id, name, 0));
    }
}
