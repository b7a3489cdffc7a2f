package org.uetmodel.emu.config;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.ArrayList;
import java.util.List;
import org.uetmodel.core.tables.DeviceSettings;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.transport.CongestionControl;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.MacAddress;

/** Reads {@code device}. */
final class DeviceSection {
    private DeviceSection() {}

    static DeviceSettings read(Item item) {
        Item device = item.mapping(Keys.DEVICE);
        List<Fep> feps = new ArrayList<>();
        for (Item fep : device.get("feps").nonEmptyList()) {
            feps.add(fep(fep.mapping(Keys.FEP)));
        }
        DeviceSettings defaults = DeviceSettings.of();
        List<Integer> trimmed = new ArrayList<>();
        for (Item dscp : device.list("trimmed-dscp")) {
            trimmed.add(dscp.integer());
        }
        int[] handleSdis = device.get(
                "handle-sdis", Item::bounds, new int[] {defaults.firstHandleSdi(), defaults.lastHandleSdi()});
        return device.blame(() -> new DeviceSettings(
                device.get("name", DeviceSection::name, defaults.name()),
                feps,
                new Encapsulation(
                        device.integer("udp-port", defaults.encapsulation().udpPort()),
                        device.integer("ip-protocol", defaults.encapsulation().ipProtocol())),
                device.flag("crc", defaults.crc()),
                trimmed,
                handleSdis[0],
                handleSdis[1]));
    }

    /** Applies what {@code transport} gives, and leaves the other settings as they are. */
    static TransportSettings readTransport(Item device, TransportSettings settings) {
        Item transport = device.find("transport");
        for (Item value : transport == null
                ? List.<Item>of()
                : transport.mapping(Keys.TRANSPORT).values()) {
            value.blame(() -> switch (value.name()) {
                case "payload-mtu" -> settings.payloadMtu(value.integer());
                case "max-ack-data" -> settings.maxAckData(value.integer());
                case "window" -> fixedWindow(settings, CongestionControl.fixed(value.integer()));
                case "timeout-us" -> settings.timeoutNanos(value.integer() * 1000L);
                case "retries" -> settings.retries(value.integer());
                case "busy-retries" -> settings.busyRetries(value.integer());
                case "idle-ms" -> settings.idleNanos(value.integer() * 1_000_000L);
                case "pdcs-per-job" -> settings.pdcsPerJob(value.integer());
                case "messages-per-job" -> settings.messagesPerJob(value.integer());
                case "over-udp" -> settings.overUdp(value.flag());
                case "sack" -> settings.sack(value.flag());
                case "datagram-as-send" -> settings.datagramAsSend(value.flag());
                case "accept-clear-nacks" -> settings.acceptClearNacks(value.flag());
                case "zero-rtt-start" -> settings.zeroRttStart(value.flag());
                default -> throw new IllegalStateException(value.name());
            });
        }
        return settings;
    }

    private static TransportSettings fixedWindow(TransportSettings settings, CongestionControl window) {
        return settings.congestionControl(() -> window);
    }

    private static String name(Item name) {
        if (!name.text().matches("\\w[\\w.-]{0,62}")) {
            throw name.error(EINVAL, "a device's name has up to 63 letters, digits, dots, dashes and underscores");
        }
        return name.text();
    }

    private static Fep fep(Item fep) {
        IpAddress ip = fep.get("ip").address();
        MacAddress mac = fep.get("mac", item -> item.parsed(MacAddress::parse), MacAddress.derivedFrom(ip));
        return fep.blame(() -> new Fep(
                fep.get("name").text(),
                fep.get("port").integer(),
                fep.integer("outer-vlan", 0),
                fep.integer("vlan", 0),
                ip,
                mac));
    }
}
