ringvp_test(keccak_datapath_test SOURCES keccak_datapath_test.cpp
            LIBRARIES ringvp_keccak_datapaths)
