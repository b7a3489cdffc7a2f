package org.uetmodel.emu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scenarios whose answers come from outside the project. */
class AcceptanceTest {
    @ParameterizedTest
    @ValueSource(strings = {"steering-1", "steering-2", "steering-3", "keys-1", "keys-2", "keys-3"})
    void everyRowIsRightOnAnyNumberOfThreads(String name) throws IOException {
        Path scenario = Needs.shared("acceptance").resolve(name);
        for (int threads : new int[] {1, 2, 5}) {
            assertEquals(
                    Files.readAllLines(Path.of(scenario + ".csv")),
                    Run.uet(
                                    "replay",
                                    "-c",
                                    scenario + ".yaml",
                                    scenario + ".pcapng",
                                    "--verdicts",
                                    "-",
                                    "--threads",
                                    threads)
                            .lines());
        }
    }

    @Test
    void eachInvalidConfigurationGivesItsErrno() throws IOException {
        try (Stream<Path> listing = Files.list(Needs.shared("acceptance/invalid"))) {
            List<Path> files = listing.toList();
            assertFalse(files.isEmpty());
            files.forEach(file -> Run.uet("replay", "-c", file, Run.CAPTURE)
                    .assertRefused(": " + file.getFileName().toString().split("-", 2)[0] + ": "));
        }
    }

    @Test
    void otherPeoplesCapturesHaveTheirFramesBytesAndTimes() throws IOException {
        Path formats = Needs.shared("captures/formats");
        List<Map<String, String>> rows = table(formats.resolve("expected.tsv"));
        assertEquals(82, rows.size());
        for (Map<String, String> row : rows) {
            List<String[]> frames = Run.uet(
                            "decode",
                            formats.resolve(row.get("file")),
                            "-e",
                            "frame.cap_len,frame.len,frame.time_epoch")
                    .lines()
                    .stream()
                    .map(line -> line.split("\t", -1))
                    .toList();
            String found = frames.size() + " "
                    + frames.stream()
                            .mapToLong(frame -> Long.parseLong(frame[0]))
                            .sum() + " "
                    + frames.stream()
                            .mapToLong(frame -> Long.parseLong(frame[1]))
                            .sum();
            assertEquals(
                    row.get("packet_frames") + " " + row.get("captured_bytes") + " " + row.get("original_bytes"),
                    found,
                    row.get("file"));
            if (!row.get("first_timestamp").equals("-")) {
                assertEquals(
                        0,
                        new BigDecimal(row.get("first_timestamp")).compareTo(new BigDecimal(frames.get(0)[2])),
                        row.get("file"));
            }
        }
    }

    @Test
    void decodesWiresharksCoverageCapture() throws IOException {
        Path folder = Needs.shared("captures/uet/wireshark-coverage");
        List<Map<String, String>> frames = decode(folder.resolve("uet-coverage.pcap"));
        Map<String, String> names = Map.of(
                "pds_type",
                "pds.type",
                "next_hdr_or_ctl",
                "pds.(nh|ctl_type)",
                "pds_flags",
                "pds.flags",
                "opcode",
                "ses.*\\.opcode",
                "ses_flags",
                "ses.*\\.flags",
                "ri_generation",
                "ses.*index_gen.*",
                "job_id",
                "ses.*job_id",
                "pid_on_fep",
                "ses.*pidonfep",
                "resource_index",
                "ses.*\\.resource_index",
                "return_code",
                "ses.*return_code");
        for (Map<String, String> row : table(folder.resolve("uet-coverage.fields.tsv"))) {
            int number = Integer.parseInt(row.get("frame"));
            Map<String, String> frame = frames.get(number - 1);
            // 183 is misbuilt, 243 is not to the UET port, and what follows a TSS header is taken as ciphertext.
            if (number == 183 || number == 243 || row.get("tss").equals("1")) {
                assertEquals(row.get("tss").equals("1"), frame.containsKey("/uet.tss.sdi"));
                continue;
            }
            names.forEach((column, pattern) -> {
                if (!row.get(column).equals("-")) {
                    assertEquals(number(row.get(column)), value(frame, pattern), "frame " + number + " " + column);
                }
            });
            assertEquals(
                    row.get("trailer").matches(".*(good|ok).*") ? "1" : "0",
                    frame.getOrDefault("/uet.crc.valid", "0"),
                    "frame " + number);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pds", "ses"})
    void decodesXdp2sCaptures(String set) throws IOException {
        Path folder = Needs.shared("captures/uet/xdp2");
        List<Map<String, String>> frames = decode(folder.resolve("uet_" + set + ".pcap"));
        int compared = 0;
        for (Map<String, String> row : table(folder.resolve("uet_" + set + ".fields.tsv"))) {
            int number = Integer.parseInt(row.get("frame"));
            BigInteger expected = number(row.get("value"));
            BigInteger found = Xdp2Names.read(set, number, row, expected, frames.get(number - 1));
            if (found != null) {
                assertEquals(expected, found, set + " " + row);
                compared++;
            }
        }
        assertTrue(compared > 300, "compared " + compared);
    }

    /** The generator's names for fields, and its known deviations. */
    private static final class Xdp2Names {
        private static final Map<String, String> OURS = Stream.of("""
                next_hdr=nh retrans=retx ackreq=ar ack_req=ar probe=p request=req nak_type=nt rsvd_isrod=isrod nak_code=code nak_psn_pkt_id=nack.psn \
                payload=max_recv_psn_plus_1 probe_opaque=ctrl_probe_opaque ack_psn_offset_probe_opaque=(ack_psn_offset|probe_opaque) sack_psn_offset=sack_offset \
                restore_cwnd=rc version=ver delivery_complete=dc initiator_error=ie relative_addressing=rel hdr_data_present=hd end_of_msg=eom start_of_msg=som \
                ri_generation=(resource_)?index_gen(eration)? pid_on_fep=pidonfep memory_key_match_bits=mem_key_match_bits memory_key=mem_key_match_bits \
                match_bits=mem_key_match_bits modified_length=mod_length read_request_message_id=read_req_message_id message_id=(message_id|req_length) \
                atomic_code=atomic_opcode atomic_datatype=atomic_data_type""".split(" ", -1))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

        /** Returns null where the generator is known to differ. */
        static BigInteger read(
                String set, int frame, Map<String, String> row, BigInteger expected, Map<String, String> values) {
            String field = row.get("field");
            boolean misbuilt = set.equals("pds")
                    && Set.of(12, 14, 15, 16).contains(frame)
                    && (!row.get("layer").equals("pds") || field.matches(".*(ccx|cc_state).*"));
            boolean displaced = field.equals("header_data")
                    && ((set.equals("ses") && (frame == 3 || frame == 4))
                            || values.get("/uet.ses.med_req.buffer_offset") != null);
            if (misbuilt
                    || displaced
                    || (field.equals("hdr_data_present") && row.get("format").endsWith("Small"))
                    || field.equals("vendor_defined")) {
                return null;
            }
            String layer = row.get("layer").equals("pds") ? "pds" : "ses";
            BigInteger found = switch (field) {
                case "ecn_marked" -> value(values, "pds.flags").shiftRight(5).and(BigInteger.ONE);
                case "use_rsv_pdc" -> value(values, "pds.pdc_info").shiftRight(3);
                case "ctrl_cacheable" -> value(values, "ses.*sem_ctl").shiftRight(7);
                case "cpu_coherent" ->
                    value(values, "ses.*sem_ctl").shiftRight(6).and(BigInteger.ONE);
                case "initiator_restart_token", "target_restart_token" ->
                    half(value(values, "ses.*restart_token"), field.startsWith("initiator"), 32);
                case "compare_value1", "compare_value2" ->
                    half(value(values, "ses.*comp_value"), field.endsWith("1"), 64);
                case "swap_value1", "swap_value2" -> half(value(values, "ses.*swap_value"), field.endsWith("1"), 64);
                default -> value(values, layer + ".*\\." + OURS.getOrDefault(field, field));
            };
            assertNotNull(found, row::toString);
            return found.signum() < 0 && expected.signum() > 0 ? found.and(BigInteger.valueOf(0xFFFF)) : found;
        }

        private static BigInteger half(BigInteger whole, boolean upper, int bits) {
            return upper ? whole.shiftRight(bits) : whole.mod(BigInteger.ONE.shiftLeft(bits));
        }
    }

    private static List<Map<String, String>> decode(Path capture) {
        return Run.uet("decode", "--json", capture).lines().stream()
                .map(line -> new Run(0, line, "").json())
                .toList();
    }

    private static BigInteger value(Map<String, String> frame, String pattern) {
        return frame.entrySet().stream()
                .filter(field -> field.getKey().matches("/uet\\." + pattern))
                .map(field -> number(field.getValue()))
                .findFirst()
                .orElse(null);
    }

    private static BigInteger number(String text) {
        return text.startsWith("0x") ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
    }

    private static List<Map<String, String>> table(Path file) throws IOException {
        List<String[]> lines = Files.readAllLines(file).stream()
                .map(line -> line.split("\t", -1))
                .toList();
        return lines.stream()
                .skip(1)
                .map(cells -> IntStream.range(0, cells.length)
                        .boxed()
                        .collect(Collectors.toMap(i -> lines.get(0)[i], i -> cells[i])))
                .toList();
    }
}
