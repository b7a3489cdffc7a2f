package org.uetmodel.emu.stat;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Names one counter.
 *
 * @param kind port, reason, job, queue, key or journal
 * @param subject the port's number, or the name of the job, queue or key
 */
public record CounterName(String device, String kind, String subject, String counter) {
    byte[] encode() {
        return String.join("\0", device, kind, subject, counter).getBytes(UTF_8);
    }

    static CounterName decode(String label) {
        String[] parts = label.split("\0", -1);
        return new CounterName(parts[0], parts[1], parts[2], parts[3]);
    }
}
