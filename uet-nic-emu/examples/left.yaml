# With right.yaml, two NICs for the ends of one veth. Job train is clear, and job secret is sealed.
device:
  feps:
    - {name: v4, port: 1, ip: 10.0.0.1}
    - {name: v6, port: 1, vlan: 100, ip: "fd00::1"}
keys:
  # A test key is no secret. Give a real one as {file: NAME}, without test.
  - {name: demo, sdi: 5, mode: cluster, test: true, an0: "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"}
jobs:
  - {name: train, id: 2, members: rank}
  - {name: secret, id: 3, members: rank, key: demo}
processes:
  - name: rank
    endpoints:
      - {job: train, pid: 0, index: 1, queue: rx}
      - {job: secret, pid: 0, index: 1, queue: sealed}
    regions:
      - {key: 0x42, length: 65536, access: [read, write], job: train}
      - {key: 0x43, length: 65536, access: [read, write], job: secret}
