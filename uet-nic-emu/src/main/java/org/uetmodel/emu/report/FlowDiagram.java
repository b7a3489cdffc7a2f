package org.uetmodel.emu.report;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.uetmodel.emu.io.Text;

/** Job, endpoint and queue in three columns, joined by bands as wide as their traffic. */
final class FlowDiagram {
    static final int MAX_FLOWS = 20;

    private static final int ROW = 30;
    private static final int BOX_WIDTH = 200;
    private static final int COLUMN_STEP = 380;
    private static final int LONGEST_LABEL = 27;

    /** The packets that went one way. */
    static final class Flow {
        final List<String> stops;
        long packets;

        Flow(List<String> jobEndpointQueue) {
            stops = jobEndpointQueue;
        }
    }

    private FlowDiagram() {}

    static String toSvg(Collection<Flow> all) {
        List<Flow> flows = all.stream()
                .filter(flow -> flow.packets > 0)
                .sorted(Comparator.comparingLong(flow -> -flow.packets))
                .limit(MAX_FLOWS)
                .sorted(Comparator.comparing(flow -> flow.stops.get(2) + flow.stops.get(0)))
                .toList();
        long busiest = flows.stream().mapToLong(flow -> flow.packets).max().orElse(1);
        List<String> jobs =
                flows.stream().map(flow -> flow.stops.get(0)).distinct().toList();
        List<String> queues =
                flows.stream().map(flow -> flow.stops.get(2)).distinct().toList();
        int height = ROW * flows.size();
        StringBuilder bands = new StringBuilder();
        StringBuilder boxes = new StringBuilder();
        for (int row = 0; row < flows.size(); row++) {
            Flow flow = flows.get(row);
            int[] y = {
                middle(jobs.indexOf(flow.stops.get(0)), jobs.size(), height),
                middle(row, flows.size(), height),
                middle(queues.indexOf(flow.stops.get(2)), queues.size(), height)
            };
            for (int column = 0; column < 2; column++) {
                int from = column * COLUMN_STEP + BOX_WIDTH;
                int to = (column + 1) * COLUMN_STEP;
                bands.append(String.format(
                        Locale.ROOT,
                        "<path d='M%d %dC%d %d %d %d %d %d' stroke='hsl(%d 60%% 50%%)' stroke-width='%.1f'><title>%s</title></path>",
                        from,
                        y[column],
                        (from + to) / 2,
                        y[column],
                        (from + to) / 2,
                        y[column + 1],
                        to,
                        y[column + 1],
                        (210 + 137 * jobs.indexOf(flow.stops.get(0))) % 360,
                        1.5 + 14.0 * flow.packets / busiest,
                        Text.count(flow.packets, "packet")));
            }
            boxes.append(box(1, y[1], flow.stops.get(1)));
        }
        jobs.forEach(job -> boxes.append(box(0, middle(jobs.indexOf(job), jobs.size(), height), job)));
        queues.forEach(queue -> boxes.append(box(2, middle(queues.indexOf(queue), queues.size(), height), queue)));
        return "<svg class='flows' viewBox='0 0 960 " + Math.max(1, height)
                + "' role='img' aria-label='Jobs, endpoints and queues'>" + bands + boxes + "</svg>";
    }

    private static int middle(int index, int count, int height) {
        return height * (2 * index + 1) / (2 * count);
    }

    private static String box(int column, int y, String label) {
        String shown = label.codePointCount(0, label.length()) > LONGEST_LABEL
                ? label.substring(0, label.offsetByCodePoints(0, LONGEST_LABEL - 3)) + "..."
                : label;
        return "<g><title>" + Text.html(label) + "</title><rect x='" + (column * COLUMN_STEP + 1) + "' y='" + (y - 11)
                + "' width='" + (BOX_WIDTH - 2) + "' height='22' rx='4'/><text x='" + (column * COLUMN_STEP + 8)
                + "' y='" + (y + 4) + "'>" + Text.html(shown) + "</text></g>";
    }
}
