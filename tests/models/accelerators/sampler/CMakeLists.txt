ringvp_test(sampler_datapath_test SOURCES sampler_datapath_test.cpp
            LIBRARIES ringvp_sampler_datapaths)
