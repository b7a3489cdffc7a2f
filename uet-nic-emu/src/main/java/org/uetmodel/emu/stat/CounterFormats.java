package org.uetmodel.emu.stat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.Json;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Table;
import org.uetmodel.emu.io.Text;

/** One reading of a counter file, in each form that {@code uet stat} has. */
public final class CounterFormats {
    private final Map<CounterName, Long> values;

    public CounterFormats(Map<CounterName, Long> values) {
        this.values = values;
    }

    /** With rates, if there is an earlier reading. */
    public void writeTable(Output out, boolean withZeros, @Nullable CounterFormats earlier, double secondsSince) {
        Table table = new Table("Device", "Kind", "Of", "Counter", "Value", earlier == null ? "" : "Per second");
        values.forEach((name, value) -> {
            if (value != 0 || withZeros || name.counter().equals("rx_frames")) {
                table.add(
                        name.device(),
                        name.kind(),
                        name.subject(),
                        name.counter(),
                        value,
                        earlier == null ? "" : rate(name, earlier, secondsSince));
            }
        });
        table.write(out);
    }

    public List<Map<String, Object>> toJson(@Nullable CounterFormats earlier, double secondsSince) {
        return values.keySet().stream()
                .map(name -> Json.object(
                        "device",
                        name.device(),
                        "kind",
                        name.kind(),
                        "of",
                        name.subject(),
                        "counter",
                        name.counter(),
                        "value",
                        values.get(name),
                        "per_second",
                        earlier == null ? null : rate(name, earlier, secondsSince)))
                .toList();
    }

    public void writePrometheus(Output out) {
        Map<String, List<String>> samples = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            boolean reason = name.kind().equals("reason");
            String metric = reason ? "uet_frames_total" : "uet_" + name.kind() + "_" + name.counter() + "_total";
            String labels = label("device", name.device()) + ","
                    + (reason
                            ? label("port", name.subject()) + "," + label("reason", name.counter())
                            : label(name.kind().equals("job") ? "uet_job" : name.kind(), name.subject()));
            samples.computeIfAbsent(metric, unused -> new ArrayList<>()).add(metric + "{" + labels + "} " + value);
        });
        samples.forEach((metric, lines) -> {
            out.line("# TYPE " + metric + " counter");
            lines.forEach(out::line);
        });
    }

    /** One value for each file, laid out as {@code /sys/class/infiniband}. */
    public Map<Path, Long> toTree() {
        Map<Path, Long> files = new TreeMap<>();
        values.forEach((name, value) -> {
            Path device = Path.of(Text.fileName(name.device()));
            String counter = Text.fileName(name.counter());
            if (name.kind().equals("port") || name.kind().equals("reason")) {
                Path port = device.resolve("ports").resolve(Text.fileName(name.subject()));
                files.put(port.resolve("hw_counters").resolve(counter), value);
                files.put(port.resolve("hw_counters/lifespan"), (long) CounterPublisher.LIFESPAN_MILLIS);
                addStandard(files, port.resolve("counters"), name.counter(), value);
            } else {
                files.put(
                        device.resolve("hw_counters")
                                .resolve(Text.fileName(name.kind()))
                                .resolve(Text.fileName(name.subject()))
                                .resolve(counter),
                        value);
            }
        });
        return files;
    }

    private static void addStandard(Map<Path, Long> files, Path directory, String counter, long value) {
        switch (counter) {
            case "rx_frames" -> files.put(directory.resolve("port_rcv_packets"), value);
            case "tx_frames" -> files.put(directory.resolve("port_xmit_packets"), value);
            // The standard data counters are in units of four octets.
            case "rx_bytes" -> files.put(directory.resolve("port_rcv_data"), value / 4);
            case "tx_bytes" -> files.put(directory.resolve("port_xmit_data"), value / 4);
            case "tx_discards" -> files.put(directory.resolve("port_xmit_discards"), value);
            case "bad_ip", "bad_frame_length", "bad_crc", "bad_header", "auth_failed" ->
                files.merge(directory.resolve("port_rcv_errors"), value, Long::sum);
            default -> {}
        }
    }

    /** A new run's file starts again from zero. */
    private long rate(CounterName name, CounterFormats earlier, double seconds) {
        long now = values.getOrDefault(name, 0L);
        long before = earlier.values.getOrDefault(name, 0L);
        return Math.round((now < before ? now : now - before) / seconds);
    }

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }
}
