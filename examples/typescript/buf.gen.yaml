version: v2
clean: true
inputs:
  - directory: ../../protos
plugins:
  - local: protoc-gen-ts_proto
    out: gen
    strategy: all
    opt:
      - outputServices=generic-definitions # In a grpc-js client, our Close clashes with its own close.
      - useExactTypes=false
      - forceLong=bigint # Seeds have 64 bits.
      - importSuffix=.js
