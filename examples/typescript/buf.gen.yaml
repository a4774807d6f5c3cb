version: v2
clean: true
inputs:
  - directory: ../../protos
plugins:
  - local: protoc-gen-ts_proto
    out: gen
    strategy: all
    opt:
      - outputServices=generic-definitions
      - useExactTypes=false
      - forceLong=bigint # Seeds have 64 bits.
      - importSuffix=.js
