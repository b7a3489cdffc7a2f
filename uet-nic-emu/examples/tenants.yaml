# One NIC with three tenants and a storage service. tenants.pcapng is traffic for it.
device:
  feps:
    - {name: red, port: 1, vlan: 100, ip: 10.0.0.2}
    - {name: blue, port: 1, vlan: 200, ip: 10.0.0.2}

jobs:
  - {name: train, id: 2, scope: {vlan: 100}, members: [rank0, storage]}
  - {name: eval, id: 3, scope: {vlan: 100}, members: [rank0]}
  # The same JobID on another VLAN is another tenant.
  - {name: render, id: 2, scope: {vlan: 200}, members: [painter]}

processes:
  - name: rank0
    endpoints:
      # Index 5 of job 2 and index 4 of job 3 feed one queue; index 5 of job 3 feeds another.
      - {job: train, pid: 0, index: 5, queue: shared}
      - {job: eval, pid: 0, index: 4, queue: shared}
      - {job: eval, pid: 0, index: 5, queue: scores}
    regions:
      - {key: 0x42, length: 4096, access: [read, write], job: train}
  - name: painter
    endpoints:
      - {job: render, pid: 0, index: 5, queue: tiles}
  - name: storage
    kernel: true
    endpoints:
      # An absolute address: it admits train, and refuses the others.
      - {pid: 7, index: 1, allow: [train], queue: io}
