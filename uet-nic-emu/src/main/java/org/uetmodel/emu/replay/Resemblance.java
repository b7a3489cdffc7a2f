package org.uetmodel.emu.replay;

import org.uetmodel.wire.SesRequest;
import org.uetmodel.wire.UetCrc;
import org.uetmodel.wire.UetHeaders;

/** Recognises UET on a UDP port or IP protocol that nobody has said is UET's. */
public final class Resemblance {
    private Resemblance() {}

    /** Whether the IP packet ends in a UET CRC or, over UDP, starts as a request does. */
    public static boolean isLikeUet(byte[] bytes, UetHeaders packet, int capturedEnd, UetCrc crc) {
        return (packet.ipEnd() <= capturedEnd && crc.matches(bytes, packet))
                || (packet.overUdp()
                        && packet.parseHeaders(bytes, packet.uetOffset(), Math.min(capturedEnd, packet.ipEnd()))
                                == UetHeaders.Completeness.WHOLE
                        && packet.isRequest()
                        && packet.get(SesRequest.VER) == 0
                        && packet.opcode() != null);
    }
}
