file(GLOB rtl CONFIGURE_DEPENDS rtl/*.sv)
ringvp_share(rtl/top ${rtl})
