# A peer for the UEC's reference provider (ultraethernet/uet-ref-prov) with its defaults. Start that with UET_PDS=pds,
# and raise UET_PDS_TX_TIMEOUT, since it gives up on a packet after 25 ms. This follows the provider's source, and has
# not been run against it.
device:
  ip-protocol: 253
  feps:
    - {name: eth, port: 1, ip: 192.168.1.2}
  transport:
    over-udp: false
    payload-mtu: 1024
    max-ack-data: 16
    window: 128
    sack: false
    datagram-as-send: true
    zero-rtt-start: true
    # With TSS on, it sends some NACKs in clear. This lets anyone on the path fail a message.
    accept-clear-nacks: true
jobs:
  - {name: default, id: 1, members: peer}
processes:
  - name: peer
    endpoints:
      - {job: default, pid: 0, index: 15, queue: rx}
